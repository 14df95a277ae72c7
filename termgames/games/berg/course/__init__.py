"""The course: races on small maps, each of which turns on one idea."""
