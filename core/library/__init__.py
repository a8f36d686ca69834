"""The library: for programs and commands in `api`, and for one user of the app in `user_library`."""
