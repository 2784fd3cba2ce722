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

  <artifactId>lockstep-benchmark</artifactId>
  <description>Measures Lockstep against Maven. The build compiles and lints it; benchmark/run runs it.</description>

  <properties>
    <lockstep.unfinishedCode/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
