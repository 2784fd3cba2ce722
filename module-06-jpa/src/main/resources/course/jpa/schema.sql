CREATE TABLE office (
  id         BIGINT      PRIMARY KEY,
  version    BIGINT      NOT NULL,
  phone      VARCHAR(20) NOT NULL,
  desk_count INTEGER     NOT NULL
);

CREATE TABLE person (
  id         BIGINT      PRIMARY KEY,
  version    BIGINT      NOT NULL,
  name       VARCHAR(60) NOT NULL,
  department VARCHAR(60) NOT NULL,
  on_call    BOOLEAN     NOT NULL
);

CREATE SEQUENCE address_id START WITH 1000;

CREATE TABLE address (
  id        BIGINT      PRIMARY KEY,
  version   BIGINT      NOT NULL,
  person_id BIGINT      NOT NULL,
  label     VARCHAR(20) NOT NULL,
  street    VARCHAR(60) NOT NULL,
  CONSTRAINT one_address_per_label UNIQUE (person_id, label),
  CONSTRAINT address_needs_person FOREIGN KEY (person_id) REFERENCES person (id)
);

CREATE TABLE budget (
  id      BIGINT      PRIMARY KEY,
  purpose VARCHAR(60) NOT NULL,
  balance BIGINT      NOT NULL
);
