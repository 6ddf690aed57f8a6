Arcway.Examples.TowerDefence.Run(System.Console.Out);
