-- Lowest first. `urgencyOf` gives it from now on.
ALTER TABLE claims ADD COLUMN urgency INTEGER NOT NULL DEFAULT 2;
-- The email of the member of staff who has it. It is no part of the document, so that no shopper's view can carry it.
ALTER TABLE claims ADD COLUMN assignee TEXT;

-- Until now, a parcel that had arrived was put first by counting its time in seconds.
UPDATE claims SET urgency = 1, queued_at = queued_at * 1000 WHERE queue = 'goods' AND queued_at < 100000000000;

UPDATE claims SET urgency = CASE
  WHEN status = 'awaiting_shop' THEN 0
  WHEN status IN ('awaiting_approval', 'awaiting_payment') AND doc ->> 'kind' IN ('cancellation', 'change') THEN 0
  WHEN doc ->> 'withdrawal' IS NOT NULL THEN 1
  WHEN EXISTS (SELECT 1 FROM json_each(doc, '$.payouts')
    WHERE iif(type = 'object', value ->> 'status' = 'awaiting_payout' AND value ->> 'problem' IS NOT NULL, 0)) THEN 1
  ELSE 2 END
WHERE queue = 'decision' AND json_valid(doc);

-- One for each filter and order of the inbox, so that a page reads only its own rows. They hold only claims that wait.
CREATE INDEX claims_queued_by_urgency ON claims (queue, urgency, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_queued_by_size ON claims (queue, held, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_in_status ON claims (queue, status, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_in_status_by_urgency ON claims (queue, status, urgency, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_in_status_by_size ON claims (queue, status, held, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_assigned ON claims (queue, assignee, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_assigned_by_urgency ON claims (queue, assignee, urgency, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_assigned_by_size ON claims (queue, assignee, held, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_assigned_in_status ON claims (queue, assignee, status, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_assigned_in_status_by_urgency ON claims (queue, assignee, status, urgency, queued_at) WHERE queue IS NOT NULL;
CREATE INDEX claims_assigned_in_status_by_size ON claims (queue, assignee, status, held, queued_at) WHERE queue IS NOT NULL;

-- What staff write to each other about a claim.
CREATE TABLE claim_notes (
  seq INTEGER PRIMARY KEY,
  order_id TEXT NOT NULL,
  claim_id TEXT NOT NULL,
  author TEXT NOT NULL,
  text TEXT NOT NULL,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX claim_notes_by_claim ON claim_notes (order_id, claim_id);
