"""The maths, data and live figures behind the Gaussian Lectures notebooks."""
