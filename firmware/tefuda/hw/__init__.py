"""The hardware drivers. No other package imports `machine`."""
