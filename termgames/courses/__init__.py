"""Courses: a game's levels in the order in which to learn them, for stars."""
