"""What people type and store, read and written; and the page model that results are worded in."""
