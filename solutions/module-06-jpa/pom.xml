<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>lockstep</groupId>
    <artifactId>lockstep-solutions</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>solutions-module-06-jpa</artifactId>

  <properties>
    <lockstep.module>module-06-jpa</lockstep.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>module-06-jpa</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

