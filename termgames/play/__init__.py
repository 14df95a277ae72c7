"""Playing a round at this terminal: its screens, its line mode and its replay."""
