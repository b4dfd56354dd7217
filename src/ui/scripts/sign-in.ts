// Signing in works without this.

import "./shared/one-post.ts";

// A refused post would otherwise stay in the history, and Back or Reload would offer to send it again.
history.replaceState(null, "");
