"""What the stages, classic and practice modes share."""
