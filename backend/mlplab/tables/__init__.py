"""Reading the files that users bring. All but `stored` runs in a helper process."""
