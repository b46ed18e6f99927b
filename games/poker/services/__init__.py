"""What Hold'em's pages, API routes and commands can do, a module for each part of the site."""
