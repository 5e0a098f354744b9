# Other wordings of labels. Only `test` and `unseen` draw the last of each.
Bookmarks: [My bookmarks, All bookmarks, Bookmarked sites]
Saved passwords: [Passwords, Your saved passwords, Stored passwords]
