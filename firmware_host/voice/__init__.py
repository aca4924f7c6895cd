"""What the box sounds like."""
