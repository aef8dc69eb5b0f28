"""What moves a world at physical speed."""
