"""From true variables to a solution, and from a solution to text or a picture. A file a puzzle."""
