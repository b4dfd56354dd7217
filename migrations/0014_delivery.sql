-- What goes first on a route: 0 is a one-time code, 1 a payout, and 2 anything else.
ALTER TABLE outbox ADD COLUMN rank INTEGER NOT NULL DEFAULT 2;
-- Set when its provider failed it: how far it may be brought forward, once the provider may be back.
ALTER TABLE outbox ADD COLUMN ready_at INTEGER;
-- Set when it has been brought forward: when its own backoff ends.
ALTER TABLE outbox ADD COLUMN retry_at INTEGER;
-- How many of its attempts were brought forward, and so use up none of its tries.
ALTER TABLE outbox ADD COLUMN spared INTEGER NOT NULL DEFAULT 0;

UPDATE outbox INDEXED BY outbox_due SET rank = 1 WHERE due_at IS NOT NULL AND kind = 'payout';

DROP INDEX outbox_due;
CREATE INDEX outbox_due ON outbox (route, rank, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_ready ON outbox (route, ready_at) WHERE ready_at IS NOT NULL AND due_at IS NOT NULL;

-- What every isolate must know of a route. Any row can be deleted: the cron makes it again.
CREATE TABLE routes (
  name TEXT PRIMARY KEY,
  -- The time for which a queue message is on its way.
  wake_at INTEGER,
  -- The next round begins no sooner.
  round_at INTEGER NOT NULL DEFAULT 0,
  -- The provider's pace has been used up to this time.
  paced_to INTEGER NOT NULL DEFAULT 0,
  -- The provider asked for no calls until then.
  closed_until INTEGER NOT NULL DEFAULT 0,
  -- The kind of each job, by its id, that has failed since a call last got through.
  failed TEXT NOT NULL DEFAULT '{}',
  problem TEXT,
  failing_since INTEGER,
  probe_at INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- A fault of the shop's own account, for which a sender last turned a message down.
ALTER TABLE routes ADD COLUMN refusal TEXT;
ALTER TABLE routes ADD COLUMN refused_at INTEGER;
-- The sender had accepted that message, and reported the fault later.
ALTER TABLE routes ADD COLUMN reported INTEGER NOT NULL DEFAULT 0;
