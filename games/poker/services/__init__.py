"""What poker's pages, API routes and commands can do, a module for each part of the site."""
