"""The lab. `packing` makes the page, and `bench` answers it from inside the browser."""
