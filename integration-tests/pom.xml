<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>lockstep</groupId>
    <artifactId>lockstep-toolkit</artifactId>
    <version>1.0</version>
    <relativePath>../toolkit/pom.xml</relativePath>
  </parent>

  <artifactId>lockstep-integration-tests</artifactId>
  <description>Tests across modules, and the files that release 1.0 stored.</description>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
