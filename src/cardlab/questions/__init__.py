"""What can be asked of a game. Each question folds the rows of its games into an answer."""
