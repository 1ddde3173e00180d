"""The outline itself: numpy arrays in and out, no pygame. Start at `pipeline`."""
