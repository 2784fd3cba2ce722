INSERT INTO note VALUES (201, 'Buy milk', 300), (202, 'Call O''Brien', 400);
