<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>lockstep</groupId>
    <artifactId>lockstep-toolkit</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>lockstep-race-spring</artifactId>
  <name>Lockstep race explorer for Spring</name>
  <description>Runs the beans of a Spring test through every interleaving of their statements.</description>

  <properties>
    <!-- The oldest supported Spring. The examples also run the result on Spring 7. -->
    <oldest-spring.version>6.2.18</oldest-spring.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-race</artifactId>
    </dependency>
    <!-- The explorer needs a pool for PostgreSQL and MariaDB, and reads the application's settings. -->
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-test</artifactId>
      <version>${oldest-spring.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-context</artifactId>
      <version>${oldest-spring.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <version>${oldest-spring.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Spring 6's annotations refer to these, and the compiler warns without them. -->
    <dependency>
      <groupId>com.google.code.findbugs</groupId>
      <artifactId>jsr305</artifactId>
      <version>3.0.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
