"""Following stud, in which the upcards say who is first on each street."""
