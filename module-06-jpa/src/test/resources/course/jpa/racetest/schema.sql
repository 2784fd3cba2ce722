CREATE TABLE gift_cards (
  id BIGINT PRIMARY KEY,
  balance INT NOT NULL
);
