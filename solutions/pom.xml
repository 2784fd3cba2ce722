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

  <artifactId>lockstep-solutions</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>module-01-identity-field</module>
    <module>module-02-rdg</module>
    <module>module-03-optimistic-lock</module>
    <module>module-04-unit-of-work</module>
    <module>module-05-pessimistic-lock</module>
    <module>module-06-jpa</module>
  </modules>

  <properties>
    <lockstep.skipTests>false</lockstep.skipTests>
    <lockstep.reuseForks>true</lockstep.reuseForks>
    <lockstep.unfinishedCode/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-checks</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!-- The course module's own tests, with the answers ahead of the starters on the class path. -->
  <build>
    <testSourceDirectory>../../${lockstep.module}/src/test/java</testSourceDirectory>
    <testResources>
      <testResource>
        <directory>../../${lockstep.module}/src/test/resources</directory>
      </testResource>
    </testResources>
    <plugins>
      <!-- A test that needs every answer, or would give one away, lives beside the answers. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <compileSourceRoot>${project.build.testSourceDirectory}</compileSourceRoot>
                <compileSourceRoot>${project.basedir}/src/test/java</compileSourceRoot>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
