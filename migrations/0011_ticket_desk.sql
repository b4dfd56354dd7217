-- What staff filter and sort tickets by. `kind` is the category, unless it is a withdrawal or Aftercare's own alert.
ALTER TABLE tickets ADD COLUMN kind TEXT;
ALTER TABLE tickets ADD COLUMN assignee TEXT;
-- Lowest first: the priority, and then the time that was promised.
ALTER TABLE tickets ADD COLUMN urgency INTEGER NOT NULL DEFAULT 0;
-- Set when something has happened that may end its cause, or one of its messages has failed. It is random each time.
ALTER TABLE tickets ADD COLUMN recheck INTEGER;

-- A large ticket has these fields in its parts.
UPDATE tickets SET (kind, assignee, urgency) = (
  SELECT iif(whole -> 'withdrawal' IS NOT NULL, 'withdrawal', iif(whole ->> '$.entries[0].from' = 'system', 'alert', whole ->> 'category')),
    whole ->> 'assignee',
    (CASE whole ->> 'priority' WHEN 'urgent' THEN 0 WHEN 'high' THEN 1 WHEN 'normal' THEN 2 ELSE 3 END) * 10000000000000
      + CAST(coalesce(whole ->> 'reply_by', 0) AS INTEGER)
  FROM (SELECT coalesce((SELECT group_concat(text, '') FROM (
    SELECT text FROM parts WHERE source = 'tickets' AND parts.id = tickets.id AND stamp = tickets.doc ->> '$.parts.stamp' ORDER BY position
  )), tickets.doc) AS whole)
) WHERE json_valid(doc);

-- Alerts that are still open did not record their cause, so it is read from their words.
WITH phrases (cause, en, zh) AS (
  SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each('[
    ["stale", "has stood at", "状态已超过"],
    ["goods", "and have not arrived", "至今未收到"],
    ["unopened", "has delivered the return", "尚未验收登记"],
    ["postage", "of return postage", "申请报销退货运费"],
    ["shipment", "was to ship by", "的换货商品应于"],
    ["shipment", "could not prepare the replacement", "生成换货发货单"],
    ["stranded_charge", "had collected a difference", "已收取差价"],
    ["replaced", "it has shipped the replacement", "的换货商品已寄出"],
    ["unrefunded", "no refund could be opened", "未能生成退款单"],
    ["unrefunded", "had already cancelled or changed", "店铺已取消或修改"],
    ["credit_short", "That part counts as unpaid", "但余额不足"]
  ]')
)
UPDATE tickets SET doc = json_set(doc,
  '$.claim_id', iif(topic GLOB 'claim:*', substr(topic, 7), NULL),
  '$.entries', json((
    SELECT json_group_array(json_set(entry.value, '$.cause', (
      SELECT cause FROM phrases
      WHERE entry.value ->> 'from' = 'system' AND (instr(entry.value ->> 'text', en) OR instr(entry.value ->> 'text', zh))
    ))) FROM json_each(tickets.doc, '$.entries') entry
  ))
) WHERE status != 'closed' AND kind = 'alert' AND doc -> 'entries' IS NOT NULL;

UPDATE tickets SET recheck = 0 WHERE (status != 'closed' AND kind = 'alert')
  OR ((status != 'closed' OR kind = 'withdrawal') AND EXISTS (
    SELECT 1 FROM outbox WHERE outbox.id > tickets.id || '_m' AND outbox.id < tickets.id || '_n' AND outbox.status = 'failed'
  ));

-- With `tickets_by_status`, one for each way to filter and sort.
CREATE INDEX tickets_by_assignee ON tickets (status, assignee);
CREATE INDEX tickets_by_kind ON tickets (status, kind);
CREATE INDEX tickets_by_both ON tickets (status, assignee, kind);
CREATE INDEX urgent_tickets ON tickets (status, urgency) WHERE status != 'closed';
CREATE INDEX urgent_tickets_by_assignee ON tickets (status, assignee, urgency) WHERE status != 'closed';
CREATE INDEX urgent_tickets_by_kind ON tickets (status, kind, urgency) WHERE status != 'closed';
CREATE INDEX urgent_tickets_by_both ON tickets (status, assignee, kind, urgency) WHERE status != 'closed';
CREATE INDEX tickets_to_recheck ON tickets (recheck) WHERE recheck IS NOT NULL;
CREATE INDEX ticket_readers_by_ticket ON ticket_readers (ticket_seq);

-- Whom a chat's ticket may quote, though they cannot read it. An erasure finds it by this.
CREATE TABLE ticket_people (
  shopper TEXT NOT NULL,
  ticket_seq INTEGER NOT NULL,
  PRIMARY KEY (shopper, ticket_seq)
) STRICT, WITHOUT ROWID;
CREATE INDEX ticket_people_by_ticket ON ticket_people (ticket_seq);

-- A chat is the actor of its tickets' first events. Its people are known from itself, or from its other tickets.
WITH from_chats AS MATERIALIZED (
  SELECT t.seq, e.actor ->> 'id' AS chat_id FROM tickets t CROSS JOIN events e ON e.subject = 'ticket:' || t.id AND e.version = 1
  WHERE e.actor ->> 'name' = 'Chat'
), people AS MATERIALIZED (
  SELECT shopper, chat_id FROM chat_people
  UNION SELECT shopper, chat_id FROM from_chats CROSS JOIN ticket_readers ON ticket_seq = seq
)
INSERT OR IGNORE INTO ticket_people (shopper, ticket_seq)
SELECT shopper, seq FROM from_chats JOIN people USING (chat_id)
WHERE NOT EXISTS (SELECT 1 FROM ticket_readers WHERE ticket_seq = seq);

CREATE TABLE saved_replies (id TEXT PRIMARY KEY, doc TEXT NOT NULL) STRICT;
