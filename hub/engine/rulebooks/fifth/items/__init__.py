"""What a character carries, and what that gives it."""
