"""What the web server does before any page runs: who gets in, the cookies, and opening the browser."""
