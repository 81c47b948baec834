"""Files, Python objects and typed text, read into what a problem starts from."""
