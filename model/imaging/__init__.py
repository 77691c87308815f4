"""From files to grey pages, and from paper to ink."""
