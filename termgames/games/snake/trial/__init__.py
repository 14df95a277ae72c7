"""The trials: half a minute on one stage's walls."""
