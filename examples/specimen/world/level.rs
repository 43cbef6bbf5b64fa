//! The place: `#` is a wall, `"` is cover, and `*` is a point of interest in cover.

use crate::geometry::{Cell, HEIGHT};
use crate::map::{Ground, Map};

const PLAN: [&str; HEIGHT as usize] = [
    r#"        """"          """"""             """"     "#,
    r#"       ""*"""  ####  """*""""   ######  ""*"""    "#,
    r#"        """"   ####    """"          #   """"     "#,
    r#"                                     #            "#,
    r#"    ###             ##        """                 "#,
    r#"    ###    """      ##       ""*""         ###    "#,
    r#"          ""*""               """          ###    "#,
    r#"           """          ###          """          "#,
    r#"                 """    ###         ""*""         "#,
    r#"                ""*""                """          "#,
    r#"      ####       """           ##            ""   "#,
    r#"      #                """     ##           "*""  "#,
    r#"      #               ""*""           ###    ""   "#,
    r#"             ####      """            ###         "#,
    r#"   """"      ####              """"               "#,
    r#"  ""*"""          """""  ###  """*"""     """"    "#,
    r#"   """"          ""*""""       """""     ""*"""   "#,
];

fn symbol(cell: Cell) -> u8 {
    PLAN[cell.y as usize].as_bytes()[cell.x as usize]
}

pub fn map() -> Map {
    let mut map = Map::filled(Ground::Open);
    for cell in Cell::all() {
        map[cell] = match symbol(cell) {
            b'#' => Ground::Wall,
            b'"' | b'*' => Ground::Cover,
            _ => Ground::Open,
        };
    }
    map
}

pub fn points_of_interest() -> Vec<Cell> {
    Cell::all().filter(|&cell| symbol(cell) == b'*').collect()
}
