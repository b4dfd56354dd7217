// Every page works without this.
import "./shared/one-post.ts";
import "./portal/photos.ts";
