// Every page works without these. The first must stay first, so that the others see a double click as one post.

import "./shared/one-post.ts";
import "./console/drafts/drafts.ts";
import "./console/copy.ts";
import "./console/frame.ts";
import "./console/saved-replies.ts";
import "./console/queue.ts";
import "./console/shortcuts.ts";
