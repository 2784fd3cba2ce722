INSERT INTO note VALUES (201, 'milk'), (202, 'tea');
