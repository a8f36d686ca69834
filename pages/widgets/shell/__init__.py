"""What surrounds every page: sign-in, the sidebar and notices."""
