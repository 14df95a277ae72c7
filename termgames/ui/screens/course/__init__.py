"""The screens of a mode that has a course."""
