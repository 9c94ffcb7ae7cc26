"""What builds the SDK itself. None of it is installed."""
