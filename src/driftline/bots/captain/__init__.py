"""`captain`: a hunter. It maps where unseen enemies may be, plans three turns ahead, and hides."""
