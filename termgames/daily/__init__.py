"""The daily round, its calendar and its league."""
