"""Writing files and folders, so that nothing is lost."""
