-- What a claim adds to the keys of its order: its parcels' tracking numbers, and the recipient at a new address.
CREATE TABLE claim_keys (
  key TEXT NOT NULL,
  placed_at INTEGER NOT NULL,
  order_id TEXT NOT NULL,
  claim_id TEXT NOT NULL,
  PRIMARY KEY (key, placed_at, order_id, claim_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX claim_keys_by_order ON claim_keys (order_id);

-- The sweep files the orders and claims that are here already under their new keys.
INSERT INTO settings (name, value) SELECT 'search_pass', '{}' FROM orders LIMIT 1;
