-- Whose a claim was, once the shop has given its order another buyer. An erasure finds it by this.
CREATE TABLE former_buyers (
  shopper TEXT NOT NULL,
  claim_id TEXT NOT NULL,
  -- The customer id that she had, since people share contacts.
  account TEXT,
  PRIMARY KEY (shopper, claim_id)
) STRICT, WITHOUT ROWID;
