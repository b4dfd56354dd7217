-- When a key or a connection was first accepted at /mcp.
ALTER TABLE credentials ADD COLUMN used_at INTEGER;
CREATE INDEX credentials_used ON credentials (used_at) WHERE used_at IS NOT NULL;
