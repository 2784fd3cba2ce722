<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example</groupId>
    <artifactId>examples</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>spring-boot</artifactId>
  <description>Race tests for a box office that uses Spring Boot, Spring Data JPA and Flyway.</description>

  <properties>
    <spring-boot.version>4.0.6</spring-boot.version>
    <flyway-support.artifactId>spring-boot-starter-flyway</flyway-support.artifactId>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${spring-boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-jpa</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>${flyway-support.artifactId}</artifactId>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-database-postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>

    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-race-spring</artifactId>
      <version>1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The same code on Spring Boot 3.5 and JUnit 5. Flyway has no starter of its own there. -->
    <profile>
      <id>boot-3</id>
      <properties>
        <spring-boot.version>3.5.14</spring-boot.version>
        <flyway-support.artifactId>spring-boot-starter-jdbc</flyway-support.artifactId>
      </properties>
      <build>
        <directory>${project.basedir}/target/boot-3</directory>
      </build>
    </profile>
  </profiles>
</project>
