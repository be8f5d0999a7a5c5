"""Playing a range of games: the plan, the engines, the scheduler and the audit."""
