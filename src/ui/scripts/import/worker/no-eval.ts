import * as z from "zod";

// Zod would try `eval` as the first schema is made, and the browser reports that against the policy.
z.config({ jitless: true });
