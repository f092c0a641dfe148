"""The HTTP API and the pages. They parse and render, and decide nothing."""
