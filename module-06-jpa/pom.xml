<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>module-06-jpa</artifactId>

  <properties>
    <hibernate.version>7.2.12.Final</hibernate.version>
    <spring.version>7.0.7</spring.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-support</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
      <version>${hibernate.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-context</artifactId>
      <version>${spring.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-orm</artifactId>
      <version>${spring.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-tx</artifactId>
      <version>${spring.version}</version>
    </dependency>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-checks</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
