"""What the tests and the measuring scripts both use to drive the games."""
