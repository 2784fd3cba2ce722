--liquibase formatted sql

--changeset warehouse:tables
CREATE TABLE shelf (id BIGINT PRIMARY KEY, quantity INT NOT NULL);
CREATE TABLE delivery (id BIGINT PRIMARY KEY, quantity INT NOT NULL);
CREATE SEQUENCE delivery_seq INCREMENT BY 50;

--changeset warehouse:first-shelf
INSERT INTO shelf VALUES (1, 100);
