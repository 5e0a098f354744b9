"""What simdom needs of the process: locks, open files and optional packages."""
