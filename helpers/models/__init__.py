"""The maths: numpy and scipy only, a module per distribution or algorithm."""
