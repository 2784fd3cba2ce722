INSERT INTO person (first_name, last_name, room) VALUES
  ('Ada', 'Lovelace', 'Attic'),
  ('Ada', 'Yonath', 'Lab'),
  ('Alan', 'Turing', 'Attic'),
  ('Edna', 'O''Brien', 'Writers'' Room');

INSERT INTO account (login, full_name) VALUES
  ('ada', 'Ada Lovelace'),
  ('alan', 'Alan Turing');

INSERT INTO address (id, street) VALUES (1, '12 St James''s Square');

INSERT INTO id_counter (name, next_id) VALUES ('invoice', 1000);
